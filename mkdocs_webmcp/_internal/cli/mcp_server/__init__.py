"""`mkdocs-webmcp mcp`: a published site's tools, for agents outside a browser."""
