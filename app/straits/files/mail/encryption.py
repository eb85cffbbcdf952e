"""Signs and encrypts with PyNaCl. Nothing else in Straits imports that."""

from pathlib import Path

from nacl.exceptions import CryptoError
from nacl.public import PrivateKey, PublicKey, SealedBox
from nacl.secret import SecretBox
from nacl.signing import SigningKey, VerifyKey
from nacl.utils import random

from straits.files import archives, limits
from straits.files.errors import FileError
from straits.files.mail.correspondence import KeyPair

_KEY, _ENCRYPTED = "key", "encrypted"


def new_keys() -> KeyPair:
    return KeyPair(bytes(SigningKey.generate()), bytes(PrivateKey.generate()))


def public_keys(private: KeyPair) -> KeyPair:
    signing, encryption = SigningKey(private.signing), PrivateKey(private.encryption)
    return KeyPair(bytes(signing.verify_key), bytes(encryption.public_key))


def sign(content: bytes, private: KeyPair) -> bytes:
    return SigningKey(private.signing).sign(content).signature


def is_signed(content: bytes, signature: bytes, public: KeyPair) -> bool:
    try:
        VerifyKey(public.signing).verify(content, signature)
    except CryptoError:
        return False
    return True


def encrypt(content: bytes, public: KeyPair) -> bytes:
    """Encrypts so that only the keys' owner can read it, and not even the sender."""
    return bytes(SealedBox(PublicKey(public.encryption)).encrypt(content))


def can_encrypt_for(public: KeyPair) -> bool:
    try:
        encrypt(b"", public)
    except CryptoError:
        return False
    return True


def decrypt(content: bytes, private: KeyPair) -> bytes | None:
    """Returns None for what has been altered, or was meant for somebody else."""
    try:
        return SealedBox(PrivateKey(private.encryption)).decrypt(content)
    except CryptoError:
        return None


def encrypted_save(save: bytes, summary: bytes) -> bytes:
    """Wraps a save so that unpacking it shows nothing.

    The key goes with it, since the game must open on another machine with no password.
    """
    key = random(SecretBox.KEY_SIZE)
    content = bytes(SecretBox(key).encrypt(save))
    return archives.pack({archives.SUMMARY: summary, _KEY: key, _ENCRYPTED: content})


def decrypted_save(path: Path, members: dict[str, bytes]) -> dict[str, bytes]:
    """Returns the members of the save that `encrypted_save` has wrapped."""
    try:
        save = SecretBox(members[_KEY]).decrypt(members[_ENCRYPTED])
    except (KeyError, CryptoError):
        raise FileError(path, "", "the file is damaged or has been altered.") from None
    return archives.unpack(path, save, limits.SAVE_UNPACKED)
