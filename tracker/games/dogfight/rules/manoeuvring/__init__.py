"""Who chases whom, and the round in which they fly it out."""
