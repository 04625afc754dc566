"""Checking a file's contents with pydantic, in words that the file's author can act on."""

from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import CoreSchema, ErrorDetails, core_schema


def expect(advice: str, *checks: Any) -> GetPydanticSchema:
    """For `Annotated`: applies pydantic's `checks` to the type, and says `advice` whichever fails."""

    def schema(kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        checked = handler(Annotated[kind, *checks] if checks else kind)
        return core_schema.custom_error_schema(checked, "unexpected", custom_error_message=advice)

    return GetPydanticSchema(schema)


def cause_of(fault: ErrorDetails) -> str:
    return fault["msg"].removeprefix("Value error, ")
