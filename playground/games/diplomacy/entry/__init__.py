"""How a power enters its orders: click by click through menus, or as pasted text."""
