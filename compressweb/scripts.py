"""What pages need to know about writing systems."""

# A letter of a script that puts no spaces between words, for the `regex` module.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
