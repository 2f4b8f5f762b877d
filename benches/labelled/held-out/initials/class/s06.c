#include <stdio.h>

int blank(int c) { return c==' ' || c=='\t' || c=='\r'; }

int main()
{
	int c, prev=' ', w=0, l=0, i;
	char first[100];
	printf("Enter a full name: ");
	while((c=getchar())!=EOF && c!='\n')
	{
		if(c>='A' && c<='Z') c+=32;
		int letter = c>='a' && c<='z';
		l+=letter;
		if(!blank(c) && blank(prev))
		{
			if(letter) c-=32;
			printf(w==0 ? "Tidy name: " : " ");
			first[w++]=c;
		}
		if(!blank(c)) putchar(c);
		prev=c;
	}
	if(w==0)
	{
		printf("No name given.\n");
		return 0;
	}
	printf("\nInitials: ");
	for(i=0;i<w;i++) { putchar(first[i]); putchar('.'); }
	printf("\nWords: %d\n",w);
	printf("Letters: %d\n",l);
	return 0;
}
