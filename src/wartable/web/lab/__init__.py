"""The battle lab's pages: starting, following and reading runs of many battles."""
