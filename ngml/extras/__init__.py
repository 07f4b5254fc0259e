"""What the course mentions in passing: a neural network, clustering, associative memory."""

from ngml.extras._kmeans import KMeans
from ngml.extras._memory import AssociativeMemory
from ngml.extras._network import NeuralNetwork

__all__ = ["AssociativeMemory", "KMeans", "NeuralNetwork"]
