"""The bundled typefaces, each under the SIL Open Font Licence 1.1."""
