"""The centre pane's reader: rules, policy and the wiki, in both languages."""
