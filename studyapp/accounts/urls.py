from django.contrib.auth.views import LogoutView
from django.urls import path

from studyapp.accounts import views

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("password/<uidb64>/<token>/", views.ChoosePassword.as_view(), name="choose-password"),
    path("account/", views.account, name="account"),
    path("account/token/", views.new_token, name="new-token"),
]
