"""The posts on a blog's index, archive or category, which the theme adds to the page's content."""

from mkdocs_webmcp._internal.page_text.content import HEADINGS, element, parsed


def posts_in(document: str) -> str:
    """Each post's excerpt, with its date under its title, and the links to further pages."""
    page, posts = parsed(document), []
    for post in page.css("article.md-post--excerpt"):
        excerpt, date = post.css_first(".md-post__content") or post, post.css_first("time")
        if date and (title := excerpt.css_first(HEADINGS)):
            title.insert_after(element(f"<p>{date.inner_html}</p>"))
        posts.append(f"<article>{excerpt.inner_html}</article>")
    posts += (links.html or "" for links in page.css("nav.md-pagination"))
    # A search should lead to the post itself.
    return f"<div data-search-exclude>{''.join(posts)}</div>"
