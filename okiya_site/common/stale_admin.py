"""An admin page that has gone stale overwrites nothing."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db import connection
from django.db.models import Model
from django.http import HttpRequest

from okiya_site.common.stale_forms import KeepsNewerValues

Row = TypeVar("Row", bound=Model)


class KeepsNewerValuesAdmin(admin.ModelAdmin[Row]):
    """Mixes `KeepsNewerValues` into the change form, whose input admin/change_form.html renders."""

    def get_form(
        self, request: HttpRequest, obj: Row | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return type(form.__name__, (KeepsNewerValues, form), {}) if obj else form

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Row | None:
        """Django saves a form in a transaction. With the row locked, two saves take turns."""
        row = super().get_object(request, object_id, from_field)
        if not (row and request.method == "POST" and connection.in_atomic_block):
            return row
        self.lock(request, row)
        return super().get_object(request, object_id, from_field)

    def lock(self, request: HttpRequest, row: Row) -> None:
        self.model._default_manager.select_for_update(no_key=True).filter(pk=row.pk).first()
