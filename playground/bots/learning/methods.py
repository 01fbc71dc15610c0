"""Every way of learning, by the name that it has in files. The first leads as a race begins."""

from playground.bots.learning.learners.foresight import Foresight, ForesightLearner
from playground.bots.learning.learners.learner import Learner, Player
from playground.bots.learning.learners.policy import Policy
from playground.bots.learning.learners.policy_learner import PolicyLearner
from playground.bots.learning.learners.priorities import Priorities, PrioritiesLearner

METHODS: dict[str, tuple[type[Player], type[Learner]]] = {
    Policy.method: (Policy, PolicyLearner),
    Priorities.method: (Priorities, PrioritiesLearner),
    Foresight.method: (Foresight, ForesightLearner),
}
