declare const htmx: { swap(request: object): Promise<void> };
