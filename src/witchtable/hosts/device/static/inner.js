// The first script of each page in the frame. Not a module, so that it runs before the page's own.
parent.adoptPage(window);
