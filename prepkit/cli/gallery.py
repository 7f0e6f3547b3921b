def gallery() -> None:
    pass
