#include<stdio.h>
#include<string.h>
#include<ctype.h>
int main()
{
	char str[200],str2[200];
	int i,j,c1=0,c2=0;
	int flag=1;
	while(1)
	{
		printf("Enter text (blank line to stop): ");
		if(fgets(str,200,stdin)==NULL) break;
		if(strcmp(str,"\n")==0) break;
		str[strcspn(str,"\n")]=0;
		j=0;
		for(i=0;i<strlen(str);i++)
		{
			if(isalnum(str[i])) { str2[j]=tolower(str[i]); j++; }
		}
		for(i=0,j--;i<j;i++,j--)
		{
			if(str2[i]!=str2[j]) flag=0;
		}
		if(flag==1) { printf("\"%s\" is a palindrome.\n",str); c1++; }
		else printf("\"%s\" is not a palindrome.\n",str);
		c2++;
	}
	printf("Palindromes found: %d of %d\n",c1,c2);
	return 0;
}
