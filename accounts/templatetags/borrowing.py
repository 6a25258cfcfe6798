from django import template

from accounts.borrowing import lender_of

register = template.Library()
register.simple_tag(lender_of)
