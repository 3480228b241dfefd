"""Scripted agents. Each rates every choice of every unit from the observation, and takes the best."""
