"""Diplomacy, with the house rules of Yves Philippe de Francqueville beside the classic ones."""
