from rules.pick import first
