"""Small JSON objects from outside."""

from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from streamhmm.errors import UserError


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def read(cls, content: bytes | dict[str, str]) -> Self:
        """From JSON or from fields; a UserError names the first mistake."""
        try:
            if isinstance(content, bytes):
                return cls.model_validate_json(content)
            return cls.model_validate(content)
        except ValidationError as error:
            mistake = error.errors()[0]
            place = ".".join(map(str, mistake["loc"])) or f"expected JSON with {', '.join(cls.model_fields)}"
            raise UserError(f"{place}: {mistake['msg']}") from None
