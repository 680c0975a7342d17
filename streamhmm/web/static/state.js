// What all views share: the latest answer about the present, and a way to have the page fetched afresh.

export const state = { now: null };

export const refresh = () => dispatchEvent(new Event("refresh"));
