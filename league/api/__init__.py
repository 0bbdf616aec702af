"""The league over REST and MCP. Each operation is written once, and both are thin callers of it."""
