"""Shoes, shufflers, scanners and RFID readers: decoders with no I/O, over one port that reopens itself."""
