"""Boards and hands, reduced to classes and numbered."""
