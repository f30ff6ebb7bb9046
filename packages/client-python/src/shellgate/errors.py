class GateError(Exception):
    """A refused call. `kind` is the API's error code, such as `invalid-input` or `unavailable`."""

    def __init__(
        self,
        kind: str,
        message: str,
        field: str | None = None,
        retry_after_seconds: float | None = None,
        missing: object = None,
    ):
        super().__init__(kind, message, field, retry_after_seconds, missing)
        self.kind = kind
        self.message = message
        self.field = field
        self.retry_after_seconds = retry_after_seconds
        # With `facts-needed`: what each of the call's requests lacks.
        self.missing = missing

    def __str__(self) -> str:
        return self.message
