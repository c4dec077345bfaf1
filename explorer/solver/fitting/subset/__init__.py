"""Best subset selection: stepwise search, then branch and bound."""
