import pytest

from okiya_site.common.markdown import as_html, as_text


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("**a**\nb", "<strong>a</strong><br />\nb"),
        ("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;"),
        ('<img src=x onerror="y">', "&lt;img src=x onerror=&quot;y&quot;&gt;"),
        ("[a](/rules/)", '<a href="/rules/">a</a>'),
        ("[a](mailto:b@c.org)", '<a href="mailto:b@c.org">a</a>'),
        (
            "(See https://a.org/b_(c)).",
            '(See <a href="https://a.org/b_(c)">https://a.org/b_(c)</a>).',
        ),
        ("https://a.org?b&c!", '<a href="https://a.org?b&amp;c">https://a.org?b&amp;c</a>!'),
        ("[https://a.org](/b)", '<a href="/b">https://a.org</a>'),
        ("`https://a.org`", "<code>https://a.org</code>"),
        ("![a](/logo/logo.png)", '<img src="/logo/logo.png" alt="a" />'),
        ("![a](https://b.org/c.png)", '<a href="https://b.org/c.png">a</a>'),
        ("![](//b.org/c.png)", '<a href="//b.org/c.png">//b.org/c.png</a>'),
        ("[![a](https://b.org/c.png)](/d)", '<a href="/d">a</a>'),
    ],
)
def test_a_paragraph(source, html):
    assert as_html(source) == f"<p>{html}</p>\n"


@pytest.mark.parametrize("shape", ["[a]({})", "![a]({})", "<{}>", "[a]\n\n[a]: {}"])
@pytest.mark.parametrize(
    "address", ["javascript:x", "JaVaScRiPt:x", "&#106;avascript:x", "data:image/png;x", "file:x"]
)
def test_only_ordinary_addresses_are_linked(shape, address):
    html = as_html(shape.format(address))
    assert "<a" not in html
    assert "<img" not in html


@pytest.mark.parametrize("source", ["# a\n## b", "## a\n#### b", "a\n=\nb\n-"])
def test_headings_begin_under_the_pages_title(source):
    assert as_html(source) == "<h2>a</h2>\n<h3>b</h3>\n"


def test_a_table_is_aligned_without_a_style():
    html = as_html("| a |\n|--:|\n| b |")
    assert '<td class="align-right">b</td>' in html
    assert "style" not in html


def test_a_mail_has_whole_links():
    html = as_html("[a](/news/) [b](https://c.org)", site_url="https://club.test/")
    assert html == '<p><a href="https://club.test/news/">a</a> <a href="https://c.org">b</a></p>\n'


def test_the_words_alone():
    assert as_text("# Hi\n\n**A**b & [c](/d)\ne\n\n- f") == "Hi Ab & c e f"
