"""What the notes mention in passing: a neural network, clustering and association."""

from ngml.extras._kmeans import KMeans
from ngml.extras._memory import AssociativeMemory
from ngml.extras._network import NeuralNetwork

__all__ = ["AssociativeMemory", "KMeans", "NeuralNetwork"]
