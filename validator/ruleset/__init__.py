"""Rulesets: read, inherit, bind parameters, check and compile."""
