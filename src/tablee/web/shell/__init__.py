"""What all pages share: the base template, the language, cookies, assets and the inbox."""
