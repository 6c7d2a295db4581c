from django.contrib.auth.decorators import login_not_required
from django.urls import path

from games.pages.account import push, real_names, views

urlpatterns = [
    path("", views.account, name="account"),
    path("preference/", views.set_preference, name="set_preference"),
    path("name/", real_names.real_name, name="real_name"),
    path("language/", login_not_required(views.set_language), name="set_language"),
    path("vacation/start/", views.start_vacation, name="start_vacation"),
    path("vacation/end/", views.end_vacation, name="end_vacation"),
    path("push/kinds/", push.choose_kinds, name="push_kinds"),
    path("push/test/", push.send_test, name="push_test"),
    path("push/devices/", push.device_list, name="push_devices"),
    path("push/devices/add/", push.subscribe, name="push_subscribe"),
    path("push/devices/<int:device_id>/remove/", push.remove_device, name="push_remove"),
    path("push/state/", login_not_required(push.state), name="push_state"),
    path("data/", views.download_data, name="download_data"),
]
