"""The adapter for Zensical, which loads no plugins: an extension stamps, `finish` builds."""
