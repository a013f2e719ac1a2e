from django import template
from django.utils.html import format_html

register = template.Library()


@register.filter
def figure(percentage: float | None, decimals: int = 1) -> str:
    if percentage is None:
        return format_html('<span class="undefined">{}</span>', "undefined")
    return f"{percentage:.{decimals}f}%"
