from django import template

from broadcast.tape import orders

register = template.Library()
register.simple_tag(orders.open_to_visitors, name="tape_is_open")
