from django.db import models


class SignInTry(models.Model):
    """A try at a password that has not succeeded. Kept in the database, so that all servers count alike."""

    username = models.CharField(max_length=150)
    address = models.CharField(max_length=64)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.username} from {self.address}"
