"""`tablee` as a later release, whose files differ from this one's."""

from unittest.mock import patch

if __name__ == "__main__":
    from tablee.cli.main import main
    from tablee.web.shell.assets.catalogue import browser_catalogue

    def later(language):
        return browser_catalogue(language) + b"// A later release.\n"

    with patch("tablee.web.shell.assets.files.browser_catalogue", later):
        main()
