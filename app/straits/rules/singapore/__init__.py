"""Singapore: the Malayan campaign, December 1941 to February 1942."""
