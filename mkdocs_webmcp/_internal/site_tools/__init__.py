"""The site tools: their definitions, and the page copies and search index behind them."""
