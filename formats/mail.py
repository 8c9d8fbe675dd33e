"""A turn that goes by mail: a save sealed for two players, in an envelope that anybody can read.

Each password stands for an X25519 key. The two keys agree on the secret that seals the save, so either password
opens it and neither is stored. Until the second player has joined, the first one's public key is the whole secret.
"""

import unicodedata
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

from formats import container

SALT_BYTES = SERIAL_BYTES = 16
_SCRYPT = {"n": 2**15, "r": 8, "p": 1}
_NONCE_BYTES = 12

_SeatNumber = Annotated[int, Meta(ge=1, le=2)]
Serial = Annotated[bytes, Meta(min_length=SERIAL_BYTES, max_length=SERIAL_BYTES)]


class Seat(Struct, frozen=True):
    """What a letter tells of one player's key: the password's salt, and the public half."""

    salt: Annotated[bytes, Meta(min_length=SALT_BYTES, max_length=SALT_BYTES)]
    public: Annotated[bytes, Meta(min_length=32, max_length=32)]


class Envelope(Struct, frozen=True):
    """The part of a letter that can be read without a password."""

    game: Annotated[str, Meta(max_length=64)]
    match: Annotated[str, Meta(pattern=r"\A[A-Z0-9_]{1,12}-[0-9A-F]{8}\Z")]
    """The name of this game among all that are played. A file is named after it."""
    serial: Serial
    """Never used twice, so it is the nonce too."""
    step: Annotated[int, Meta(ge=0, le=2**31)]
    """How often the game has been handed over."""
    writer: _SeatNumber
    reader: _SeatNumber
    seats: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=2)]
    unlocks: bool = False


class Letter(Struct, frozen=True):
    """A turn's file: an envelope and the encrypted save."""

    envelope: Envelope
    sealed: bytes


class Key:
    """A player's key pair, derived from a password. That takes a tenth of a second, so that guessing is slow."""

    def __init__(self, password: str, salt: bytes) -> None:
        # cryptography is slow to import and only mail needs it, so each method imports its own parts.
        from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
        from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

        typed = unicodedata.normalize("NFC", password).encode()
        self._private = X25519PrivateKey.from_private_bytes(Scrypt(salt, 32, **_SCRYPT).derive(typed))
        self.seat = Seat(salt, self._private.public_key().public_bytes_raw())

    @classmethod
    def of(cls, seat: Seat, password: str) -> Self | None:
        """Return a seat's key, or None if the password is wrong."""
        key = cls(password, seat.salt)
        return key if key.seat == seat else None

    def seal(self, envelope: Envelope, save: bytes) -> bytes:
        """Encrypt a save, and return the letter's whole file."""
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        sealed = AESGCM(self._secret(envelope)).encrypt(envelope.serial[:_NONCE_BYTES], save, _bytes(envelope))
        return container.pack(container.MAIL, Letter(envelope, sealed))

    def open(self, letter: Letter, name: str) -> bytes:
        """Decrypt a letter's save. Raise `BadFile` if the letter was altered."""
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        envelope = letter.envelope
        try:
            cipher = AESGCM(self._secret(envelope))
            return cipher.decrypt(envelope.serial[:_NONCE_BYTES], letter.sealed, _bytes(envelope))
        except (InvalidTag, ValueError):
            raise container.damaged(name, "", container.MAIL, "it was altered after it was saved") from None

    def seal_private(self, data: bytes, serial: bytes) -> bytes:
        """Encrypt data for this key alone, whereas a letter opens for both players. `serial` must be a fresh one."""
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        nonce = serial[:_NONCE_BYTES]
        return nonce + AESGCM(self._private_secret()).encrypt(nonce, data, None)

    def open_private(self, sealed: bytes, name: str) -> bytes:
        """Decrypt what `seal_private` made. Raise `BadFile` if it was altered, or is another key's."""
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        try:
            return AESGCM(self._private_secret()).decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None)
        except (InvalidTag, ValueError):
            raise container.damaged(name, "", container.MAIL, "your log in it was altered") from None

    def _private_secret(self) -> bytes:
        from cryptography.hazmat.primitives.hashes import SHA256
        from cryptography.hazmat.primitives.kdf.hkdf import HKDF

        return HKDF(SHA256(), 32, None, b"private").derive(self._private.private_bytes_raw())

    def _secret(self, envelope: Envelope) -> bytes:
        from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PublicKey
        from cryptography.hazmat.primitives.hashes import SHA256
        from cryptography.hazmat.primitives.kdf.hkdf import HKDF

        seats = envelope.seats
        other = seats[-1] if seats[0] == self.seat else seats[0]
        if len(seats) > 1:
            shared = self._private.exchange(X25519PublicKey.from_public_bytes(other.public))
        else:
            shared = other.public
        return HKDF(SHA256(), 32, None, envelope.match.encode()).derive(shared)


def recognise(data: bytes) -> bool:
    """Tell whether the bytes start as a letter does."""
    return container.kind_of(data[:16]) == container.MAIL


def parse(data: bytes, name: str) -> Letter:
    """Read a letter without decrypting it."""
    letter = container.unpack(data, name, container.MAIL, Letter)
    if letter.envelope.writer > len(letter.envelope.seats):
        raise container.damaged(name, "", container.MAIL, "its writer has no key")
    return letter


def _bytes(envelope: Envelope) -> bytes:
    return msgspec.msgpack.encode(envelope)
