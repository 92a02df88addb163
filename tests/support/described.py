"""Checks values against the OpenAPI description."""

from jsonschema import Draft202012Validator


class Description:
    def __init__(self, document):
        self.document = document
        self.schemas = document["components"]["schemas"]
        self._whole = Draft202012Validator(document)

    def faults(self, schema, value):
        """`schema` is a part of the description, or the name of one of its models."""
        if isinstance(schema, str):
            schema = self.schemas[schema]
        found = self._whole.evolve(schema=schema).iter_errors(value)
        return [f"{each.json_path}: {each.message[:300]}" for each in found]

    def operations(self):
        return {
            each["operationId"]: each
            for item in self.document["paths"].values()
            for each in item.values()
        }

    def member(self, union, value):
        """The one model that a union's discriminator picks for that value."""
        tag = self.schemas[union]["discriminator"]
        return {"$ref": tag["mapping"][value[tag["propertyName"]]]}
