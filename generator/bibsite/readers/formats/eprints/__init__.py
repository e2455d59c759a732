"""EPrints repositories, as JSON and as XML."""
