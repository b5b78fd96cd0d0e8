"""The compatibility facts as data files, and the rules over them."""
