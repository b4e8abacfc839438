"""The Zone Mortalis missions: preparing for them, Reinforcements, and how they are won."""
