"""What apt knows before a command runs, as apt-cache shows it: versions, priorities and candidates."""
