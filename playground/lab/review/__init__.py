"""The design review: `evidence` plays the games, `outcomes` and `choices` judge, `report` tells."""
