/** The colour of something on a page. Words or a sign always say the same. */
export type Tone = 'good' | 'bad' | 'wait' | 'info' | 'plain';
