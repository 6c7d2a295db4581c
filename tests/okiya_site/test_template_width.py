from tests.servers import PROJECT

WIDEST = 120


def test_every_template_fits_a_screen():
    templates = [path for path in PROJECT.glob("templates/**/*.*") if path.suffix != ".svg"]
    too_wide = [
        f"{path.relative_to(PROJECT)}:{number}"
        for path in templates
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > WIDEST
    ]
    assert templates
    assert too_wide == []
