"""Any picture as a solid silhouette: clip art, an icon, an emoji, a felt-pen drawing."""
