"""What a worker does for the page. The page's own files are in `server/page/`.

replies     from the page's form to what it shows or saves
shelf       the inputs that are kept, and for how long
inputs      a page's text and files, and the choices that apply to them
uploads     one file, read once
analyses    the analysis, made once for every budget
messages    errors in the page's own terms
"""
