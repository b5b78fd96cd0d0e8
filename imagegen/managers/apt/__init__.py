"""A model of apt and dpkg: their files, their choices and the reasons for them."""
