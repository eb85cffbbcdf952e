# Gives this user a Start menu entry and the .straits file type. With -Remove, takes them away.
# The program stays in this folder: if you move the folder, run this again.
param([switch]$Remove)
$ErrorActionPreference = 'Stop'

$program = Join-Path $PSScriptRoot 'straits-window.exe'
$shortcut = Join-Path ([Environment]::GetFolderPath('Programs')) 'Straits.lnk'
$classes = 'HKCU:\Software\Classes'

if ($Remove) {
    foreach ($item in $shortcut, "$classes\.straits", "$classes\Straits.Save") {
        if (Test-Path -LiteralPath $item) { Remove-Item -LiteralPath $item -Recurse }
    }
    'Straits is out of your menu, and this folder can be deleted. Your games are kept.'
    return
}

$keys = [ordered]@{
    '.straits'                        = 'Straits.Save'
    'Straits.Save'                    = 'Straits saved game'
    'Straits.Save\DefaultIcon'        = "`"$program`",0"
    'Straits.Save\shell\open\command' = "`"$program`" `"%1`""
}
foreach ($key in $keys.Keys) {
    New-Item -Path "$classes\$key" -Value $keys[$key] -Force | Out-Null
}
$link = (New-Object -ComObject WScript.Shell).CreateShortcut($shortcut)
$link.TargetPath = $program
$link.Save()
'Straits is in your menu, and opens .straits files. Keep this folder where it is.'
