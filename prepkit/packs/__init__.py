"""The pack format and its loader. core/ holds every bundled rule table and all wording."""
