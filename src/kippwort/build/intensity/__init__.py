"""Göhring and Klenner (2022): the polar load of words and actor phrases, and the word model that ships."""
