#!/bin/sh
# Gives this user a menu entry, an icon, the .straits file type and the `straits` command.
# The program stays in this folder: if you move the folder, run this again.
set -eu

here=$(dirname "$(readlink -f "$0")")
share=${XDG_DATA_HOME:-$HOME/.local/share}
link=$HOME/.local/bin/straits
cd "$here/share"

# A command of that name may be pip's. Ours is a link to a bundle, or to where one was.
link_is_ours() {
    [ -L "$link" ] && { [ ! -e "$link" ] || [ -d "$(dirname "$(readlink "$link")")/_internal" ]; }
}

add() {
    find . -type f | while read -r file; do install -D -m 644 "$file" "$share/$file"; done
    # A desktop entry is unescaped twice: once as a string, and again as a command. It is run
    # through env because GLib cannot find a program that has a per cent sign in its path.
    program=$(printf %s "$here/straits" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    {
        grep -v '^Exec=' applications/straits.desktop
        printf 'Exec=env "%s" --window %%f\n' "$program"
    } >"$share/applications/straits.desktop"
    if link_is_ours || [ ! -e "$link" ]; then
        mkdir -p "$(dirname "$link")"
        ln -sf "$here/straits" "$link"
    else
        echo "$link is another program, and is left as it is."
    fi
    echo "Straits is in your menu, and opens .straits files. Keep this folder where it is."
}

remove() {
    find . -type f | while read -r file; do rm -f "$share/$file"; done
    if link_is_ours; then rm "$link"; fi
    echo "Straits is out of your menu, and this folder can be deleted. Your games are kept."
}

refresh() {
    if command -v "$1" >/dev/null && [ -d "$2" ]; then "$@"; fi
}

case "$*" in
    "") add ;;
    --remove) remove ;;
    *) echo "Usage: install.sh [--remove]" >&2; exit 2 ;;
esac
refresh update-mime-database "$share/mime"
refresh update-desktop-database "$share/applications"
refresh touch "$share/icons/hicolor" # Desktops look for fresh icons when this changes.
