from tests.okiya_site.access.conftest import _built_scene, scene  # noqa: F401
