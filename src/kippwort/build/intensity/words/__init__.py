"""Training the word model that the analyser reads."""
