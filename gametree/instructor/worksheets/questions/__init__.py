"""The kinds of question. A kind's class name seeds its variants, so it must not change."""
